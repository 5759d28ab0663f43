; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'i64[]:0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx942 -O0 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'i64[]:0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'i64[]:0' | FileCheck %s
; CHECK: i64[]:4321{{$}}

target triple = "amdgcn-amd-amdhsa"

define internal i64 @sum(i64 %first, ...) {
  %list = alloca ptr, addrspace(5)
  %copy = alloca ptr, addrspace(5)
  call void @llvm.va_start.p5(ptr addrspace(5) %list)
  %word = va_arg ptr addrspace(5) %list, i32
  call void @llvm.va_copy.p5(ptr addrspace(5) %copy, ptr addrspace(5) %list)
  %real = va_arg ptr addrspace(5) %copy, double
  %box = va_arg ptr addrspace(5) %copy, { i64 }
  call void @llvm.va_end.p5(ptr addrspace(5) %list)
  %second = zext i32 %word to i64
  %third = fptoui double %real to i64
  %fourth = extractvalue { i64 } %box, 0
  %two = add i64 %first, %second
  %three = add i64 %two, %third
  %all = add i64 %three, %fourth
  ret i64 %all
}

define amdgpu_kernel void @call(ptr addrspace(1) %out) {
  %box = alloca { i64 }, addrspace(5)
  store i64 4000, ptr addrspace(5) %box
  %sum = call i64 (i64, ...) @sum(i64 1, i32 20, double 300.0, ptr addrspace(5) byval({ i64 }) %box)
  store i64 %sum, ptr addrspace(1) %out
  ret void
}
