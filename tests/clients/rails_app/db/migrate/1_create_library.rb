class CreateLibrary < ActiveRecord::Migration[6.1]
  def change
    create_table :authors, comment: "People who write" do |t|
      t.string :email, null: false, limit: 120
      t.string :nicknames, array: true, default: []
      t.jsonb :profile, null: false, default: {}
      t.timestamps
      t.index "lower(email)", unique: true, name: "authors_by_email"
      t.index :profile, using: :gin
    end

    create_table :books, id: :uuid do |t|
      t.references :author, null: false, foreign_key: { on_delete: :cascade }
      t.text :title, comment: "As printed"
      t.integer :price, default: 0
      t.interval :loan
      t.check_constraint "price >= 0", name: "books_are_not_paid_for"
    end
  end
end
