resource "terraform_data" "renamed" {
  input = "a"
}

resource "terraform_data" "edited" {
  input = "new"
}

resource "terraform_data" "keyed" {
  for_each = toset(["a", "b"])
  input = each.key
}

resource "terraform_data" "last" {
  input = "a"
}

resource "terraform_data" "single" {
  input = "a"
}

resource "terraform_data" "replaced" {
  triggers_replace = 1
}

resource "terraform_data" "all" {
  count = 1
  input = "a"
}

moved {
  from = terraform_data.old
  to = terraform_data.renamed
}

moved {
  from = terraform_data.stale
  to = terraform_data.edited
}

moved {
  from = terraform_data.keyed[0]
  to = terraform_data.keyed["a"]
}

moved {
  from = terraform_data.middle
  to = terraform_data.last
}

moved {
  from = terraform_data.first
  to = terraform_data.middle
}

moved {
  from = terraform_data.single["k"]
  to = terraform_data.single
}

moved {
  from = terraform_data.worn
  to = terraform_data.replaced
}

moved {
  from = terraform_data.lost
  to = terraform_data.nowhere
}

moved {
  from = terraform_data.several
  to = terraform_data.all
}
