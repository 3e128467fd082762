resource "demo_listener" "main" {
  port = 80
}
