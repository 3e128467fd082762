resource "demo_queue" "main" {
  retention_days = 14
}
