# Runs the tasks that its arguments name, as `rails db:migrate` and its kin would. libpq's
# environment variables say where the database is.
require "active_record"
require "active_record/fixtures"

ActiveRecord::Base.establish_connection(adapter: "postgresql")
ActiveRecord::Migration.verbose = false

class Author < ActiveRecord::Base
  has_many :books
  validates :email, uniqueness: { case_sensitive: false }
end

class Book < ActiveRecord::Base
  belongs_to :author
  attribute :loan, :interval
end

def migrations
  ActiveRecord::MigrationContext.new("db/migrate", ActiveRecord::SchemaMigration)
end

def migrate = migrations.migrate
def roll_back = migrations.down(0)
def dump_schema = ActiveRecord::SchemaDumper.dump
def load_schema = eval($stdin.read)

# Books come first, so their authors are missing unless foreign keys are switched off meanwhile.
def load_fixtures
  ActiveRecord::FixtureSet.create_fixtures("fixtures", %w[books authors])
  Book.includes(:author).each do |book|
    author = book.author
    puts [book.name, book.price, book.loan.iso8601, author.nicknames, author.profile.to_json].join(" ")
  end
end

def add_twin
  twin = Author.new(email: "ADA@example.org")
  puts twin.errors.full_messages unless twin.valid?
  twin.save!(validate: false)
rescue ActiveRecord::RecordNotUnique => error
  puts error.class
end

ARGV.each { |task| send(task) }
