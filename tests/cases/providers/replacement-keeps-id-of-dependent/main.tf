resource "demo_net" "a" {
  name = "new"
}

resource "demo_net" "b" {
  name = demo_net.a.id

  lifecycle {
    create_before_destroy = true
  }
}
