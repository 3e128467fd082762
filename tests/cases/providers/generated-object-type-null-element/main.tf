resource "demo_app" "x" {
  name     = "a"
  replicas = [null]
}
