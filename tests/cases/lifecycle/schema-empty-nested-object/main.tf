resource "demo_db" "x" {
  empty = {}
}
