resource "terraform_data" "text" {
  input = "a"
}

resource "terraform_data" "list" {
  input = tolist(["a"])
}

resource "terraform_data" "refined" {
  input = "p-${terraform_data.text.id}"
}

output "known" {
  value = [
    terraform_data.text.id == null,
    terraform_data.text.id == "",
    terraform_data.text.output == null,
    length(terraform_data.list.output),
    terraform_data.refined.input == null,
    startswith(terraform_data.refined.input, "p-"),
    terraform_data.refined.output == null,
  ]
}
