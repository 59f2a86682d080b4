import { expect, test } from 'vitest'
import { placeholderIn } from './path-placeholder'

const NAMES = ['parent.id', 'parent.owner_id', 'parent.slug', 'parent', 'record.code']

test.each([
  ['/projects/{id}/tasks', '/projects/{{ parent.id }}/tasks'],
  ['/projects/:project_id/tasks', '/projects/{{ parent.id }}/tasks'],
  ['/users/{ownerId}.json', '/users/{{ parent.owner_id }}.json'],
  ['/orgs/{org}/projects/{slug}', '/orgs/{org}/projects/{{ parent.slug }}'],
])('%s becomes %s', (path, filled) => {
  expect(placeholderIn(path, NAMES)?.fix?.path).toBe(filled)
})

test('a placeholder that no field of the parent fits has no fix', () => {
  expect(placeholderIn('/items/{code}', NAMES)).toEqual({ written: '{code}' })
})

test.each(['/projects/{{id}}/tasks', '/documents:search', 'http://localhost:8080/a'])('%s has none', (path) => {
  expect(placeholderIn(path, NAMES)).toBeUndefined()
})
