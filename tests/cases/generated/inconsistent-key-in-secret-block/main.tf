resource "demo_thing" "x" {
  name {
    zone = terraform_data.thing.output.v0
  }
}

resource "terraform_data" "thing" {
  input = {
    v0 = { "10" = 2 }
  }
}
