resource "demo_sum" "x" {
  a = 1
  b = 3
}

resource "terraform_data" "quotient" {
  input = demo_sum.x.a / demo_sum.x.b
}
