; y[i] = a * x[i] + y[i] for each i below n.
;
;   ./wavesmith compile examples/saxpy.ll --target gfx1100 -o saxpy.hsaco
;   ./wavesmith run saxpy.hsaco --global 4 i32:4 f32:2 'f32[]:1,2,3,4' 'f32[]:10,20,30,40'

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @saxpy(i32 %n, float %a, ptr addrspace(1) %x, ptr addrspace(1) %y) {
entry:
  ; The size of a work-group in x is the 16 bits at offset 12 of the implicit arguments.
  %implicit = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.address = getelementptr i8, ptr addrspace(4) %implicit, i64 12
  %size.16 = load i16, ptr addrspace(4) %size.address, align 4
  %size = zext i16 %size.16 to i32
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %first = mul i32 %group, %size
  %i = add i32 %first, %item
  %inside = icmp ult i32 %i, %n
  br i1 %inside, label %body, label %exit

body:
  %index = zext i32 %i to i64
  %x.address = getelementptr inbounds float, ptr addrspace(1) %x, i64 %index
  %y.address = getelementptr inbounds float, ptr addrspace(1) %y, i64 %index
  %x.value = load float, ptr addrspace(1) %x.address
  %y.value = load float, ptr addrspace(1) %y.address
  %result = call float @llvm.fma.f32(float %a, float %x.value, float %y.value)
  store float %result, ptr addrspace(1) %y.address
  br label %exit

exit:
  ret void
}
