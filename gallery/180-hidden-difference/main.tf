resource "demo_zone" "main" {
  domain = "Example.com"
}
