data "demo_image" "x" {
  name = "Debian"
}

resource "demo_vm" "x" {
  for_each = data.demo_image.x.zones
  name     = "${data.demo_image.x.name}-${each.key}"
}

output "token" {
  value = issensitive(data.demo_image.x.token)
}
