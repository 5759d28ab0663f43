; A callee ends on a transcendental, or on reading a lane mask, and its caller goes straight on.
; RUN: wavesmith check %s --target gfx1100 | FileCheck %s
; RUN: wavesmith check %s --target gfx1100 --features +wavefrontsize64 | FileCheck %s
; CHECK: caller: passed

define internal float @root(float %x) noinline {
  %root = call float @llvm.amdgcn.sqrt.f32(float %x)
  ret float %root
}

define internal i32 @pick(i32 %a, i32 %b, i32 %c) noinline {
  %less = icmp ult i32 %a, %b
  %same = icmp eq i32 %a, %c
  %first = select i1 %less, i32 %b, i32 %c
  %second = select i1 %same, i32 %a, i32 %first
  ret i32 %second
}

define amdgpu_kernel void @caller(ptr addrspace(1) %out, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %element = getelementptr [64 x i32], ptr addrspace(1) %out, i32 %group, i32 %id
  %x = load float, ptr addrspace(1) %element
  %root = call float @root(float %x)
  %twice = fadd float %root, %root
  %bits = bitcast float %twice to i32
  %picked = call i32 @pick(i32 %bits, i32 %id, i32 %n)
  %square = mul i32 %n, %n
  %sum = add i32 %picked, %square
  store i32 %sum, ptr addrspace(1) %element
  ret void
}
