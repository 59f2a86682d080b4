/** A line that sweeps along the top of its positioned parent while something loads. */
export function BusyLine() {
  return (
    <div role="progressbar" aria-label="Loading" className="absolute inset-x-0 top-0 z-20 h-0.5 overflow-hidden">
      <div className="h-full w-1/3 bg-accent motion-safe:animate-sweep" />
    </div>
  )
}
