// Order, poll, download. A report's id holds the time at which it is ready, so nothing is stored.
import { json, Refusal } from './respond'
import { orders, products } from './shop'

const PREPARATION = 1000

function isReady(id: string): boolean {
  if (!/^r\d{1,15}$/.test(id)) throw new Refusal(404, 'No report has this id.')
  return Date.now() >= Number(id.slice(1))
}

export function orderReport(): Response {
  const id = `r${Date.now() + PREPARATION}`
  return json({ id, status: 'queued', status_url: `/demo/reports/${id}` }, { status: 202 })
}

export function checkReport(_url: URL, _request: Request, id: string): Response {
  const ready = isReady(id)
  return json({ id, status: ready ? 'done' : 'running', download_url: ready ? `/demo/reports/${id}/download` : null })
}

export function downloadReport(_url: URL, _request: Request, id: string): Response {
  if (!isReady(id)) throw new Refusal(409, 'The report is not ready yet.')
  const sold = new Map<string, number>()
  for (const { sku, quantity } of orders.flatMap(({ items }) => items)) sold.set(sku, (sold.get(sku) ?? 0) + quantity)
  const lines = products.map(({ sku, name }) => `${sku},${name},${sold.get(sku) ?? 0}\n`)
  return new Response(`sku,name,sold\n${lines.join('')}`, { headers: { 'content-type': 'text/csv' } })
}
