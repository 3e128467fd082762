resource "demo_token" "main" {
  keepers = {
    image  = "v1"
    region = null
  }
}
