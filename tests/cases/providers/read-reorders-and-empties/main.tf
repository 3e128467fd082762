resource "demo_bag" "x" {
  list = ["b", "a"]
}

output "bag" {
  value = demo_bag.x
}
