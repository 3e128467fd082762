resource "demo_account" "main" {
  name = "acme"
}
