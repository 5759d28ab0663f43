; A reduction sees the active lanes alone.
; RUN: wavesmith compile %s --target gfx700  -o %t.hsaco && wavesmith run %t.hsaco --global 8 'i32[]:1,2,3,4,5,6,7,8' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100  -o %t.hsaco && wavesmith run %t.hsaco --global 8 'i32[]:1,2,3,4,5,6,7,8' | FileCheck %s

; CHECK: i32[]:1,2,3,3004,3004,3004,3004,3004{{$}}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @reduce(ptr addrspace(1) %data) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i32, ptr addrspace(1) %data, i32 %lane
  %value = load i32, ptr addrspace(1) %address
  %large = icmp ugt i32 %value, 3
  br i1 %large, label %reduce, label %end

reduce:
  %sum = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %value, i32 0)
  %least = call i32 @llvm.amdgcn.wave.reduce.umin.i32(i32 %value, i32 0)
  %scaled = mul i32 %sum, 100
  %both = add i32 %scaled, %least
  store i32 %both, ptr addrspace(1) %address
  br label %end

end:
  ret void
}
