resource "demo_database" "main" {
  name = "orders"
}
