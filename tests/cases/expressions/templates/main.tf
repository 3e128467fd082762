output "indented" {
  value = <<-EOT
    a
      ${"b"}

		c
    %{ for x in [1, 2] ~}
    - ${x}
    %{ endfor ~}
  EOT
}

output "plain" {
  value = <<EOT
 $${a} %%{b} \n "q"
EOT
}

output "empty" {
  value = <<EOT
EOT
}

output "leading" {
  value = <<-EOT
  ${"a"}
    b
  EOT
}

output "strip" {
  value = "a ${~ " b " ~} c %{~ if true ~} d %{~ endif ~} e"
}

output "escapes" {
  value = "\u00e9\U0001F600\t$$a $ %"
}

output "lone" {
  value = ["${1}", "${[1]}", "${true}${null == null}", "%{if true}${1}%{endif}"]
}
