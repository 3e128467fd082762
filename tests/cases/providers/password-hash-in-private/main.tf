resource "demo_user" "x" {
  password = "new"
}
