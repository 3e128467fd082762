resource "demo_db" "x" {
  password = "s"
}
