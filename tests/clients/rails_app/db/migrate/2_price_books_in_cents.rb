class PriceBooksInCents < ActiveRecord::Migration[6.1]
  disable_ddl_transaction!

  def change
    reversible do |direction|
      direction.up { change_column :books, :price, :decimal, precision: 8, scale: 2 }
      direction.down { change_column :books, :price, :integer }
    end
    rename_column :books, :title, :name
    add_index :books, [:author_id, :name], unique: true, order: { name: :desc },
                                           where: "name IS NOT NULL", algorithm: :concurrently
  end
end
