resource "demo_db" "x" {
  name = "a"
}
