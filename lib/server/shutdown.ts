import { processWide } from '../system/process-wide'

type Task = () => Promise<unknown>

const tasks = processWide('shutdown tasks', () => new Set<Task>())

/** Runs `task` when the app is asked to stop, while the database is still open. Returns a function that withdraws it. */
export function onShutdown(task: Task): () => void {
  tasks.add(task)
  return () => tasks.delete(task)
}

export async function runShutdownTasks(): Promise<void> {
  await Promise.allSettled([...tasks].map(async (task) => task()))
}
