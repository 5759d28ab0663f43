; RUN: not llc -mcpu=gfx1100 %s -o %t.s 2>&1 | FileCheck %s
; RUN: sed 's/="ieee"/="dynamic"/' %s | llc -mcpu=gfx1100 -o %t.s
; RUN: sed 's/="ieee"/="flush"/' %s | not llc -mcpu=gfx1100 -o %t.s 2>&1 | FileCheck %s --check-prefix=VALUE
; VALUE: error: 'exact' has the attribute "denormal-fp-math-f32"="flush", which is not supported
target triple = "amdgcn-amd-amdhsa"

define void @exact() "denormal-fp-math-f32"="ieee" {
  ret void
}

define amdgpu_kernel void @k() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
; CHECK: [[@LINE+1]]:3: error: {{.*}}'exact' has "denormal-fp-math-f32"="ieee", but runs in its caller's mode
  call void @exact()
  ret void
}
