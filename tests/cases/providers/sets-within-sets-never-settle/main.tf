resource "demo_wall" "x" {
  rule {
    port = 80

    source {
      cidr = "a"
    }

    source {
      cidr = "b"
      kind = "v6"
    }
  }

  rule {
    port = 9
  }
}
