resource "demo_project" "main" {
  name = "Moon Shot"
}
