type Task = () => Promise<unknown>

// Code in Next's bundles registers tasks that `inlet start` runs from its own copy of this module.
const shared = globalThis as { inletShutdownTasks?: Set<Task> }

/** Runs `task` when the app is asked to stop, while the database is still open. Returns a function that withdraws it. */
export function onShutdown(task: Task): () => void {
  shared.inletShutdownTasks ??= new Set()
  shared.inletShutdownTasks.add(task)
  return () => shared.inletShutdownTasks?.delete(task)
}

export async function runShutdownTasks(): Promise<void> {
  await Promise.allSettled([...(shared.inletShutdownTasks ?? [])].map(async (task) => task()))
}
