resource "demo_cache" "main" {
  name = "sessions"
}
