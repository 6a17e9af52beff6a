#include "system_views/relations/relations.h"

namespace sw {

std::vector<SystemRelation> empty_catalogs() {
  return {
      {1261, "pg_auth_members", "roleid oid, member oid, grantor oid, admin_option bool"},
      {3501, "pg_enum", "oid oid, enumtypid oid, enumsortorder float4, enumlabel name"},
      {3079, "pg_extension",
       "oid oid, extname name, extowner oid, extnamespace oid, extrelocatable bool, "
       "extversion text, extconfig _oid, extcondition _text"},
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
      {3381, "pg_statistic_ext",
       "oid oid, stxrelid oid, stxname name, stxnamespace oid, stxowner oid, stxstattarget int4, "
       "stxkeys int2vector, stxkind _char, stxexprs pg_node_tree"},
      {2620, "pg_trigger",
       "oid oid, tgrelid oid, tgparentid oid, tgname name, tgfoid oid, tgtype int2, "
       "tgenabled char, tgisinternal bool, tgconstrrelid oid, tgconstrindid oid, tgconstraint oid, "
       "tgdeferrable bool, tginitdeferred bool, tgnargs int2, tgattr int2vector, tgargs bytea, "
       "tgqual pg_node_tree, tgoldtable name, tgnewtable name"},
      {3118, "pg_foreign_table", "ftrelid oid, ftserver oid, ftoptions _text"},
      {kNoOid, "pg_matviews",
       "schemaname name, matviewname name, matviewowner name, tablespace name, hasindexes bool, "
       "ispopulated bool, definition text"},
  };
}

}  // namespace sw
