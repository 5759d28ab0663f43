/** Passes that rearrange whole expressions, so that parts of them are shared, hoisted or done two at a time. */
package dev.wavesmith.optimizer.arithmetic;
