resource "demo_node" "main" {
  channel = "beta"
}
