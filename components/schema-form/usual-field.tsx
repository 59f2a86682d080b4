'use client'
import type { ReactNode } from 'react'
import { EitherField } from './either-field'
import type { FieldProps } from './form-options'
import { JsonField } from './json-field'
import { ListField } from './list-field'
import { MapField } from './map-field'
import { ObjectField } from './object-field'
import { BooleanField, ChoiceField, TextValueField } from './scalar-fields'
import { SecretSetting } from './secret-setting'
import { UploadField } from './upload-field'
import { VariantsField } from './variants-field'

/** The control that a shape gets. An override can wrap it, or give it other props. */
export function UsualField({ shape, ...props }: FieldProps): ReactNode {
  switch (shape.is) {
    case 'boolean':
      return <BooleanField {...props} shape={shape} />
    case 'choice':
      return <ChoiceField {...props} shape={shape} />
    case 'json':
      return <JsonField {...props} shape={shape} />
    case 'list':
      return <ListField {...props} shape={shape} />
    case 'map':
      return <MapField {...props} shape={shape} />
    case 'object':
      return <ObjectField {...props} shape={shape} />
    case 'variants':
      return <VariantsField {...props} shape={shape} />
    case 'either':
      return <EitherField {...props} shape={shape} />
    default:
      if (shape.secret) return <SecretSetting {...props} shape={shape} />
      return shape.file ? <UploadField {...props} shape={shape} /> : <TextValueField {...props} shape={shape} />
  }
}
