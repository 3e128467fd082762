resource "terraform_data" "later" {}

resource "demo_doc" "r0" {
  a = "a\nx\nc\n"
  b = "a\nb"
  c = null
  d = "a\n\n  b\n"
  e = "a"
  f = "a\nb\n"
  g = "a\nb\n"
  h = terraform_data.later.id
}

resource "demo_doc" "r1" {
  a = "a\nb\nc\nd\ne\nX\ng\nh\ni\nj\nk\nl\nm"
  b = "\n\n"
  c = "a\nb"
  d = ""
  e = "a\n\tb"
  f = "b\na\nb"
  g = "$${a} %%{b} \" \\ \t \u0007 \u00a0 \u200b é 😀"
  h = "EOT\ny"
}
