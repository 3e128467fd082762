resource "terraform_data" "counted" {
  count = 1
}

resource "terraform_data" "each" {
  for_each = toset(["a"])
}

resource "terraform_data" "itself" {
  input = terraform_data.itself.id
}

output "past_the_end" {
  value = terraform_data.counted[1].id
}

output "no_such_key" {
  value = terraform_data.each["b"].id
}

output "splat_of_map" {
  value = terraform_data.each[*].id
}
