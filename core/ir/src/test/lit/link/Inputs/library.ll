%point = type { i32, i32 }

@scale = linkonce_odr addrspace(4) constant i32 3

define internal i32 @step(i32 %x) {
  %scale = load i32, ptr addrspace(4) @scale
  %scaled = mul i32 %x, %scale
  ret i32 %scaled
}

define i32 @sum(%point %p) {
  %x = extractvalue %point %p, 0
  %y = extractvalue %point %p, 1
  %scaled = call i32 @step(i32 %y)
  %total = add i32 %x, %scaled
  ret i32 %total
}

define weak i32 @overridden() {
  ret i32 100
}

define i32 @unused() {
  ret i32 0
}
