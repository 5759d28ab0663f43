; A constant that one instruction cannot hold goes on in the next.
; RUN: sed -e '/^;/d; s/TEXT/&&&&&&&&&&&&&&&&/g; s/TEXT/&&&&&&&&&&&&&&&&/g; s/TEXT/&&&&&&&&/g; s/TEXT/&&&&&&&&/g' %s > %t.ll
; RUN: llc --spirv-ext=+SPV_INTEL_long_composites %t.ll -o - | FileCheck %s
; RUN: not llc %t.ll -o - 2>&1 | FileCheck %s --check-prefix=OFF
; CHECK: OpConstantComposite %
; CHECK-NEXT: OpConstantCompositeContinuedINTEL %[[#]] %[[#]] %[[#]] %[[#]]{{$}}
; OFF: error: a constant of 65536 elements needs an extension of SPIR-V
target triple = "spirv64-unknown-unknown"

@ones = addrspace(1) constant [65536 x i8] c"TEXT"
