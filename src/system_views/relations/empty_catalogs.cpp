#include "system_views/relations/relations.h"

namespace sw {

std::vector<SystemRelation> empty_catalogs() {
  return {
      {2611, "pg_inherits", "inhrelid oid, inhparent oid, inhseqno int4, inhdetachpending bool"},
      {3350, "pg_partitioned_table",
       "partrelid oid, partstrat char, partnatts int2, partdefid oid, partattrs int2vector, "
       "partclass oidvector, partcollation oidvector, partexprs pg_node_tree"},
      {3256, "pg_policy",
       "oid oid, polname name, polrelid oid, polcmd char, polpermissive bool, polroles _oid, "
       "polqual pg_node_tree, polwithcheck pg_node_tree"},
      {6104, "pg_publication",
       "oid oid, pubname name, pubowner oid, puballtables bool, pubinsert bool, pubupdate bool, "
       "pubdelete bool, pubtruncate bool, pubviaroot bool"},
      {6237, "pg_publication_namespace", "oid oid, pnpubid oid, pnnspid oid"},
      {6106, "pg_publication_rel",
       "oid oid, prpubid oid, prrelid oid, prqual pg_node_tree, prattrs int2vector"},
      {3118, "pg_foreign_table", "ftrelid oid, ftserver oid, ftoptions _text"},
      {1417, "pg_foreign_server",
       "oid oid, srvname name, srvowner oid, srvfdw oid, srvtype text, srvversion text, "
       "srvacl _aclitem, srvoptions _text"},
      {2328, "pg_foreign_data_wrapper",
       "oid oid, fdwname name, fdwowner oid, fdwhandler oid, fdwvalidator oid, fdwacl _aclitem, "
       "fdwoptions _text"},
      {3596, "pg_seclabel", "objoid oid, classoid oid, objsubid int4, provider text, label text"},
      {3592, "pg_shseclabel", "objoid oid, classoid oid, provider text, label text"},
      {3466, "pg_event_trigger",
       "oid oid, evtname name, evtevent name, evtowner oid, evtfoid oid, evtenabled char, "
       "evttags _text"},
      {6100, "pg_subscription",
       "oid oid, subdbid oid, subname name, subowner oid, subenabled bool, subbinary bool, "
       "substream bool, subtwophasestate char, subdisableonerr bool, subconninfo text, "
       "subslotname name, subsynccommit text, subpublications _text"},
      {2995, "pg_largeobject_metadata", "oid oid, lomowner oid, lomacl _aclitem"},
      {3576, "pg_transform",
       "oid oid, trftype oid, trflang oid, trffromsql regproc, trftosql regproc"},
      {2607, "pg_conversion",
       "oid oid, conname name, connamespace oid, conowner oid, conforencoding int4, "
       "contoencoding int4, conproc regproc, condefault bool"},
      {6243, "pg_parameter_acl", "oid oid, parname text, paracl _aclitem"},
      // Operator classes do not come in families here.
      {2753, "pg_opfamily", "oid oid, opfmethod oid, opfname name, opfnamespace oid, opfowner oid"},
      {2602, "pg_amop",
       "oid oid, amopfamily oid, amoplefttype oid, amoprighttype oid, amopstrategy int2, "
       "amoppurpose char, amopopr oid, amopmethod oid, amopsortfamily oid"},
      {2603, "pg_amproc",
       "oid oid, amprocfamily oid, amproclefttype oid, amprocrighttype oid, amprocnum int2, amproc "
       "regproc"},
      {kNoOid, "pg_seclabels",
       "objoid oid, classoid oid, objsubid int4, objtype text, objnamespace oid, objname text, "
       "provider text, label text"},
      {kNoOid, "pg_user_mappings",
       "umid oid, srvid oid, srvname name, umuser oid, usename name, umoptions _text"},
      {kNoOid, "pg_prepared_xacts",
       "transaction xid, gid text, prepared timestamptz, owner name, database name"},
      {kNoOid, "pg_policies",
       "schemaname name, tablename name, policyname name, permissive text, roles _name, cmd text, "
       "qual text, with_check text"},
      {kNoOid, "pg_rules", "schemaname name, tablename name, rulename name, definition text"},
  };
}

}  // namespace sw
