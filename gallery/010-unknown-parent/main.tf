resource "demo_cluster" "main" {
  name = "renamed"
}
