; RUN: not llc -mtriple=spirv64 %s -o %t.spv 2>&1 | FileCheck %s

define void @chain(i1 %again) {
entry:
  br label %loop
loop:
  %previous = phi ptr [ null, %entry ], [ %node, %loop ]
  ; CHECK: alloca-in-loop.ll:[[#@LINE+1]]:3: error: SPIR-V cannot allocate anew in each iteration
  %node = alloca ptr
  store ptr %previous, ptr %node
  br i1 %again, label %loop, label %done
done:
  ret void
}
