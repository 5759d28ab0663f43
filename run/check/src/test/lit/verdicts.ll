; RUN: not wavesmith check %s --target gfx1030 | FileCheck %s

; CHECK: exact: passed: 128 words agree; all of the code ran
; CHECK: approximate: passed: {{.*}} within what the IR leaves free
; CHECK: racing: inconclusive: line {{[0-9]+}}, work-item 1,0,0 of group 0,0,0: a data race at offset 0 of argument 1
; CHECK: overflowing: inconclusive: {{.*}} a branch's condition is poison or undefined
; CHECK: idle: inconclusive: the kernel stored nothing
; CHECK: timed: inconclusive: {{.*}} no model of @llvm.readcyclecounter

define internal ptr addrspace(1) @own(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %element = getelementptr [64 x i32], ptr addrspace(1) %buffer, i32 %group, i32 %id
  ret ptr addrspace(1) %element
}

define amdgpu_kernel void @exact(ptr addrspace(1) %buffer, i32 %divisor) {
  %element = call ptr addrspace(1) @own(ptr addrspace(1) %buffer)
  %value = load i32, ptr addrspace(1) %element
  %quotient = udiv i32 %value, %divisor
  store i32 %quotient, ptr addrspace(1) %element
  ret void
}

define amdgpu_kernel void @approximate(ptr addrspace(1) %buffer, float %divisor) {
  %element = call ptr addrspace(1) @own(ptr addrspace(1) %buffer)
  %value = load float, ptr addrspace(1) %element
  %quotient = fdiv afn arcp float %value, %divisor
  store float %quotient, ptr addrspace(1) %element
  ret void
}

define amdgpu_kernel void @racing(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 %id, ptr addrspace(1) %buffer
  ret void
}

define amdgpu_kernel void @overflowing(ptr addrspace(1) %buffer, i32 %n) {
  %large = or i32 %n, -2
  %sum = add nuw i32 %large, 2
  %zero = icmp eq i32 %sum, 0
  br i1 %zero, label %then, label %end

then:
  store i32 1, ptr addrspace(1) %buffer
  br label %end

end:
  ret void
}

define amdgpu_kernel void @idle(ptr addrspace(1) %buffer) {
  store i32 poison, ptr addrspace(1) %buffer
  ret void
}

define amdgpu_kernel void @timed(ptr addrspace(1) %buffer) {
  %now = call i64 @llvm.readcyclecounter()
  store i64 %now, ptr addrspace(1) %buffer
  ret void
}
