resource "demo_app" "new" {
  name = "a"
}

resource "demo_app" "old" {
  name     = "b"
  spec     = { size = 2 }
  replicas = [{}, { size = 3 }]
}
