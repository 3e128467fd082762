resource "terraform_data" "counted" {
  count = 1
}

resource "terraform_data" "each" {
  for_each = toset(["a"])
  input = each.nope
}

resource "terraform_data" "single" {
  depends_on = [terraform_data.counted[0].id]
}

resource "terraform_data" "uncounted" {
  input = count.index
}

resource "terraform_data" "own_count" {
  count = count.index
}

output "no_key" {
  value = terraform_data.counted.id
}

output "no_attribute" {
  value = terraform_data.counted[0].nope
}

output "splat" {
  value = terraform_data.counted[*].nope
}

output "text_key" {
  value = terraform_data.counted["a"]
}
