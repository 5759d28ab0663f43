; RUN: wavesmith report %s --target gfx900 | FileCheck %s
; RUN: wavesmith report %s --target gfx900 --format json | FileCheck %s --check-prefix=JSON
; RUN: wavesmith report %s --target gfx900 -o %t.html && FileCheck %s --check-prefix=HTML < %t.html
; RUN: wavesmith compile %s --target gfx900 -o %t.hsaco 2>&1 | FileCheck %s --check-prefix=WARNING

; CHECK:      function VGPRs SGPRs LDS scratch code occupancy limited by
; CHECK-NEXT: rotate {{[0-9]+}} {{[0-9]+}} 0 {{[1-9][0-9]+}} {{[0-9]+}} 4/10 VGPRs
; CHECK-NEXT: <b>"tiled" {{[0-9]+}} {{[0-9]+}} 20000 0 {{[0-9]+}} 3/10 LDS

; JSON: "version": 1,
; JSON: "name": "rotate",
; JSON: "vgprBudget": 64,
; JSON: "resource": "vgprs",
; JSON: "bank": "vgpr",
; JSON: "name": "<b>\"tiled\"",
; JSON: "isDivergent": true,

; HTML:     <h2>rotate</h2>
; HTML:     <path class="vectors" d="M0 0H
; HTML:     class="spill">buffer_store_dword
; HTML:     <h2>&lt;b&gt;"tiled"</h2>
; HTML:     class="divergent"> br i1 %low

; CHECK:      VGPRs spill to scratch memory: the default work-group of 1024 work-items caps it at 64 VGPRs
; CHECK-NEXT: report.ll:{{[0-9]+}}: {{.*}} bytes, {{[0-9]+}} store
; WARNING: report.ll:[[@LINE+1]]:{{[0-9]+}}: warning: 'rotate' spills {{.*}} "amdgpu-flat-work-group-size"="1,512" would allow 128
define amdgpu_kernel void @rotate(ptr addrspace(1) %blocks) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr <32 x float>, ptr addrspace(1) %blocks, i32 %lane
  %first = load volatile <32 x float>, ptr addrspace(1) %row
  %second = load volatile <32 x float>, ptr addrspace(1) %row
  store volatile <32 x float> %first, ptr addrspace(1) %row
  store volatile <32 x float> %second, ptr addrspace(1) %row
  ret void
}

@tile = addrspace(3) global [5000 x i32] poison

; CHECK:      Occupancy is 3 of 10 waves. With at most 16384 bytes of LDS (now 20000) it could rise to 4.
; CHECK-NEXT: Branches that diverge: 1 of 2.
; CHECK-NEXT: report.ll:[[@LINE+8]]: 1 condition
define amdgpu_kernel void @"<b>\22tiled\22"(i1 %wanted) "amdgpu-flat-work-group-size"="256,256" {
  br i1 %wanted, label %test, label %exit

test:
  store volatile i32 0, ptr addrspace(3) @tile
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %lane, 7
  br i1 %low, label %write, label %exit

write:
  store volatile i32 %lane, ptr addrspace(3) @tile
  br label %exit

exit:
  ret void
}
