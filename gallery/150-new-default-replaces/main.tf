resource "demo_snapshot" "main" {
  name = "nightly"
}
