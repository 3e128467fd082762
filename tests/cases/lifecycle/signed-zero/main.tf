resource "terraform_data" "x" {
  input = -0
}

output "text" {
  value = [for n in [-0, 0 * -3, 0 / -3, -0 + -0, -0 - 0, -(-0), -3 % 3, -0 % 3, abs(-0), ceil(-0.5), min(-0, 0), max(0, -0), tonumber("-0"), sum([-0]), signum(-0), pow(-0, 1), terraform_data.x.input] : tostring(n)]
}

output "encoded" {
  value = [jsonencode(-0), format("%d %v %f %g", -0, -0, -0, -0), yamlencode(-0), -0 == 0, tostring(1 / -0)]
}

output "number" {
  value = -0
}
