resource "demo_router" "main" {
  routes = [{ prefix = "/shop" }]
}
