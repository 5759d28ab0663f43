//! y = a * x + y, in work-groups of 64.

export fn saxpy(count: u32, a: f32, x: [*]addrspace(.global) const f32, y: [*]addrspace(.global) f32) callconv(.kernel) void {
    const i = @workGroupId(0) * 64 + @workItemId(0);
    if (i < count) y[i] += a * x[i];
}
