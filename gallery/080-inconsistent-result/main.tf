resource "demo_page" "main" {
  title = "Welcome back"
}
