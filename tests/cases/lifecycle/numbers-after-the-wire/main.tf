resource "demo_sum" "x" {
  whole = 1
  half = 0.5
  tenth = 0.1
  big = 1e20
}

resource "terraform_data" "x" {
  input = 1
}

output "planned" {
  value = [demo_sum.x.whole / demo_sum.x.three, demo_sum.x.half / demo_sum.x.three, demo_sum.x.tenth / demo_sum.x.three, demo_sum.x.big / demo_sum.x.three, demo_sum.x.whole / 3, terraform_data.x.input / demo_sum.x.three]
}
