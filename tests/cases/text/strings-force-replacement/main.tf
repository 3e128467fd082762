resource "terraform_data" "later" {}

resource "demo_doc" "r0" {
  key = "{\"a\":2}"
}

resource "demo_doc" "r1" {
  key = "{\"a\":1}"
}

resource "demo_doc" "r2" {
  key = "[]"
}

resource "demo_doc" "r3" {
  key = "{}"
}

resource "demo_doc" "r4" {
  key = null
}

resource "demo_doc" "r5" {
  key = "plain"
}

resource "demo_doc" "r6" {
  key = "{\"a\":[]}"
}

resource "demo_doc" "r7" {
  key = terraform_data.later.id
}

resource "demo_doc" "r8" {
  key = "{\"a\":1}"
}

resource "demo_doc" "r9" {
  key = "[ ]"
}

resource "demo_doc" "r10" {
  key = "a\nx\nc\n"
}

resource "demo_doc" "r11" {
  key = "a\nb"
}

resource "demo_doc" "r12" {
  key = null
}

resource "demo_doc" "r13" {
  key = "a\n\n  b\n"
}

resource "demo_doc" "r14" {
  key = terraform_data.later.id
}

resource "demo_doc" "r15" {
  key = "a\nb"
}

resource "demo_doc" "r16" {
  key = null
}

resource "demo_doc" "r17" {
  key = ""
}

resource "demo_doc" "r18" {
  key = ""
}
