resource "demo_vm" "x" {
  ttl  = "90m"
  cidr = "2001:DB8:0:0::1/64"
  url  = "HTTPS://example.com/a/?b=2&a=1"
}
