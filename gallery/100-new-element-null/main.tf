resource "demo_service" "main" {
  ports = {
    web   = { number = 443 }
    admin = { number = 8443 }
  }
}
