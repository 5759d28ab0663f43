; Kernels that between them use most of what the back end does. Each runs on any input.
target triple = "spirv64-unknown-unknown"

@tile = internal addrspace(3) global [64 x i32] poison, align 4
@squares = addrspace(2) constant [4 x i32] [i32 0, i32 1, i32 4, i32 9], align 4
@counter = addrspace(1) global i32 7, align 4
@zeros = addrspace(1) global [4 x i32] zeroinitializer, align 4
@pointer = addrspace(1) global ptr addrspace(1) @counter, align 8

define spir_kernel void @scale(ptr addrspace(1) %x, float %a) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr float, ptr addrspace(1) %x, i64 %id
  %old = load float, ptr addrspace(1) %at, align 4
  %new = fmul float %old, %a
  store float %new, ptr addrspace(1) %at, align 4
  ret void
}

define spir_kernel void @collatz(ptr addrspace(1) %out) {
entry:
  %id = call i64 @_Z13get_global_idj(i32 0)
  %start = add i64 %id, 2
  br label %loop
loop:
  %n = phi i64 [ %start, %entry ], [ %next, %step ]
  %steps = phi i32 [ 0, %entry ], [ %more, %step ]
  %more = add i32 %steps, 1
  %isLong = icmp eq i32 %more, 15
  br i1 %isLong, label %done, label %step
step:
  %odd = trunc i64 %n to i1
  %triple = mul i64 %n, 3
  %up = add i64 %triple, 1
  %half = lshr i64 %n, 1
  %next = select i1 %odd, i64 %up, i64 %half
  %isOne = icmp eq i64 %next, 1
  br i1 %isOne, label %done, label %loop
done:
  %count = phi i32 [ -1, %loop ], [ %more, %step ]
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %count, ptr addrspace(1) %at, align 4
  ret void
}

define spir_kernel void @reverse(ptr addrspace(1) %x) !reqd_work_group_size !0 {
  %id = call i64 @_Z12get_local_idj(i32 0)
  %global = call i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i32, ptr addrspace(1) %x, i64 %global
  %own = load i32, ptr addrspace(1) %at, align 4
  %slot = getelementptr i32, ptr addrspace(3) @tile, i64 %id
  store i32 %own, ptr addrspace(3) %slot, align 4
  call void @_Z7barrierj(i32 1)
  %mirror = sub i64 63, %id
  %other = getelementptr i32, ptr addrspace(3) @tile, i64 %mirror
  %theirs = load i32, ptr addrspace(3) %other, align 4
  store i32 %theirs, ptr addrspace(1) %at, align 4
  ret void
}

define spir_kernel void @exact(ptr addrspace(1) %x, ptr addrspace(1) %y) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %xs = getelementptr <2 x double>, ptr addrspace(1) %x, i64 %id
  %doubles = load <2 x double>, ptr addrspace(1) %xs, align 16
  %a = extractelement <2 x double> %doubles, i32 0
  %b = extractelement <2 x double> %doubles, i32 1
  %quotient = fdiv double %a, %b
  %root = call double @llvm.sqrt.f64(double %b)
  %one = insertelement <2 x double> poison, double %quotient, i32 0
  %both = insertelement <2 x double> %one, double %root, i32 1
  store <2 x double> %both, ptr addrspace(1) %xs, align 16
  %ys = getelementptr <2 x float>, ptr addrspace(1) %y, i64 %id
  %singles = load <2 x float>, ptr addrspace(1) %ys, align 8
  %c = extractelement <2 x float> %singles, i32 0
  %d = extractelement <2 x float> %singles, i32 1
  %ratio = fdiv float %c, %d
  %side = call float @llvm.sqrt.f32(float %d)
  %first = insertelement <2 x float> poison, float %ratio, i32 0
  %pair = insertelement <2 x float> %first, float %side, i32 1
  store <2 x float> %pair, ptr addrspace(1) %ys, align 8
  ret void
}

define internal spir_func i32 @bump(ptr addrspace(4) %place, i32 %by) noinline {
  %old = load i32, ptr addrspace(4) %place, align 4
  %new = add i32 %old, %by
  store i32 %new, ptr addrspace(4) %place, align 4
  ret i32 %old
}

define spir_kernel void @places(ptr addrspace(1) %out) !reqd_work_group_size !0 {
  %own = alloca i32, align 4
  %id = call i64 @_Z12get_local_idj(i32 0)
  %global = call i64 @_Z13get_global_idj(i32 0)
  %which = and i64 %id, 3
  %entry = getelementptr i32, ptr addrspace(2) @squares, i64 %which
  %square = load i32, ptr addrspace(2) %entry, align 4
  %blank = getelementptr i32, ptr addrspace(1) @zeros, i64 %which
  %zero = load i32, ptr addrspace(1) %blank, align 4
  %indirect = load ptr addrspace(1), ptr addrspace(1) @pointer, align 8
  %seven = load i32, ptr addrspace(1) %indirect, align 4
  %slot = getelementptr i32, ptr addrspace(3) @tile, i64 %id
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %global
  store i32 %seven, ptr %own, align 4
  store i32 %zero, ptr addrspace(3) %slot, align 4
  store i32 100, ptr addrspace(1) %at, align 4
  %private = addrspacecast ptr %own to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %slot to ptr addrspace(4)
  %buffer = addrspacecast ptr addrspace(1) %at to ptr addrspace(4)
  %isOne = icmp eq i64 %which, 1
  %isTwo = icmp eq i64 %which, 2
  %near = select i1 %isOne, ptr addrspace(4) %private, ptr addrspace(4) %local
  %place = select i1 %isTwo, ptr addrspace(4) %buffer, ptr addrspace(4) %near
  %before = call spir_func i32 @bump(ptr addrspace(4) %place, i32 %square)
  %after = call spir_func i32 @bump(ptr addrspace(4) %place, i32 1)
  %sum = add i32 %before, %after
  store i32 %sum, ptr addrspace(1) %at, align 4
  ret void
}

declare i64 @_Z13get_global_idj(i32)
declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32) convergent

!0 = !{i32 64, i32 1, i32 1}
